"""Text to numbers: weighted terms, latent dimensions, sentence vectors and their neighbours."""
