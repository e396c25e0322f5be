//! The product as its users meet it: the library, the command and the windows.

mod command;
mod damage;
mod desktop;
mod editor;
mod files;
mod generate;
mod outputs;
mod player;
mod support;
mod walk;
