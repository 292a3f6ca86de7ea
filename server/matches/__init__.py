"""What a server does with matches, whoever asks and by whatever route."""
