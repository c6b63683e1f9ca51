"""Fair dice in bulk, seeds, batches and workers, and counts turned into intervals."""
