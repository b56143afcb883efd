"""The wizard's steps. Each describes a page and acts on touches; none of them draws."""
