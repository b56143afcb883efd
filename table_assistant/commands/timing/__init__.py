"""What `benchmark` measures, a module for each job."""
