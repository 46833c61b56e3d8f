"""From a trained classifier to a report of what can be guaranteed of it."""
