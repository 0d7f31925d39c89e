"""What the course needs beside the games: exercise checks and the student edition."""
