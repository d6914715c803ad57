#![no_main]

torchpass_fuzz::target!(SAVE);
