"""The `tessera` command: it bakes models, assembles images and starts virtual machines."""
