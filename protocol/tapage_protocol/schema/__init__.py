"""Generates the schemas, the reference pages and the SDKs' lists from the protocol's structs."""
