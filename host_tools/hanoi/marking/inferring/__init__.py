"""Works out how a list writes its moves. It starts in inference.py."""
