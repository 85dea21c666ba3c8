"""Spreadsheet workbooks: .xlsx is read and written, and .ods is read."""
