"""What every view shares: who may come in, how often, and at which address."""
