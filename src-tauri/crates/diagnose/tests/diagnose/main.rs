mod cases;
mod fuzz;
mod stories;
mod targets;
