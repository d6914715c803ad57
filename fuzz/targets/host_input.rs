#![no_main]

torchpass_fuzz::target!(HOST_INPUT);
