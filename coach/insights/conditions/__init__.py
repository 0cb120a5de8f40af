"""The worst and the best conditions."""
