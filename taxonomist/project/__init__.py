"""What a user can do with a project. The window, the command line and the API all call this."""
