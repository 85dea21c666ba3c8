/* The 9x9 vector kernel. */
