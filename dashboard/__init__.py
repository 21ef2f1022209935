"""The Communiscope app and command line. All graph mathematics is in `algorithms`."""
