"""The workbench is data, which `web/workbench` draws in the app, on the site and in a report."""
