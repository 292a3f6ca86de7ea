"""What can be declared, and what would come of it. Every answer is a trial of the rules that decide."""
