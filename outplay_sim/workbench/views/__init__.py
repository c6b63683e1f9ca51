"""The workbench's pages, and the parts that they share."""
