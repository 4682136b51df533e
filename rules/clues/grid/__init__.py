"""Rules over the whole grid."""
