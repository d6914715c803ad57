//! Writes the JSON Schema definitions of the ABI's types to a file, for `npm run typings`.

fn main() -> std::io::Result<()> {
    let path = std::env::args().nth(1).expect("usage: schema FILE");
    std::fs::write(path, torchpass::script::schema::definitions().to_string())
}
