"""The jobs that both a command and a Python function run. Every other job is in its command's file."""
