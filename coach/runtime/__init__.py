"""What a Coach process runs on: its shipped files, its workers and its garbage collector."""
