"""The kinds that only a meter gives: bills, the always-on load, dear hours, solar surplus and leaks."""
