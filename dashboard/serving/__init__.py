"""The server side: stored uploads, cached runs, background jobs and the routes."""
