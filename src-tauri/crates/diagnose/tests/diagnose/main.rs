mod cases;
mod stories;
mod targets;
