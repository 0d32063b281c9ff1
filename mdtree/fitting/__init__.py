"""What `fit` does around the learning: it checks options and limits, and rounds the tests."""
