"""The grid widget, marks, frames and pictures. It knows no rules: a position reaches it as marks."""
