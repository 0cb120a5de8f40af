"""A module for each group of tables, with its classes and queries, the same on SQLite and PostgreSQL.

Export and erasure cover any table in this package that has a `user_id`.
"""
