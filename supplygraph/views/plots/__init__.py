"""Plots, each one HTML file that works offline."""
