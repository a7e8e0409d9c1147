"""What `storyseg bench` runs: each kernel and the whole pipeline, side by side with their peers."""
