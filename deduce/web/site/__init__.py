"""The app as a folder of files for any web host, with the engine running in the browser."""
