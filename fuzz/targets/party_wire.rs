#![no_main]

torchpass_fuzz::target!(PARTY_WIRE);
