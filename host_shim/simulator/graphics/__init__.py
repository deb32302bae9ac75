"""Sets the pixels that the firmware sets. Its oddities are kept, because games meet them."""
