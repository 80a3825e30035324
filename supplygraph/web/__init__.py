"""The workbench: pages and a JSON API over the operations. It decides nothing about the graph itself."""
