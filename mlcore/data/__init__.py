"""Reading tables, samples and generators."""
