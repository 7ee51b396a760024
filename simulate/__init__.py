"""The game contract, the compiled loop, studies, tables and run folders."""
