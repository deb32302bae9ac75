"""The gbsnake command. The command line is public; these modules are not."""
