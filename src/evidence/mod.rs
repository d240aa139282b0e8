//! Whether a Source really holds what is attributed to it.
