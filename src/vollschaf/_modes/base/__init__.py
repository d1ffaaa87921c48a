"""The parts that every mode is built from: the base class, requests, views and controls."""
