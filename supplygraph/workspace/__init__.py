"""What jobs share: the connection, the snapshot, the settings, the choice of model, blocks and embedding."""
