"""The search for the smallest patch that makes a study's claims hold."""
