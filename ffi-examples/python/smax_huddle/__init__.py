"""JaxMARL's SMAX, coached through Huddle's C ABI."""
