"""Checking and converting the rows that users give, so that the mathematics can trust them."""
