"""Our judges inside other harnesses. Each harness is imported only when it is used."""
