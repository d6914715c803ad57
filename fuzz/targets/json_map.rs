#![no_main]

torchpass_fuzz::target!(JSON_MAP);
