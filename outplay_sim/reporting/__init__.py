"""Reports: several analyses as one document, in PDF or HTML."""
