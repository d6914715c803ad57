#![no_main]

torchpass_fuzz::target!(STORY);
