// Encodes the snippets whose ids it reads. The runner appends their modules, and `snippet`.

type Encoded = Result<Vec<u8>, Box<dyn std::error::Error>>;

fn encode(value: impl Into<mongodb::bson::Bson>) -> Encoded {
    let mut bytes = Vec::new();
    mongodb::bson::doc! { "v": value.into() }.to_writer(&mut bytes)?;
    Ok(bytes)
}

fn main() {
    for id in std::io::stdin().lines().map(Result::unwrap) {
        // A panic ends the process, which the runner then starts again.
        let (kind, bytes) = match snippet(&id) {
            Ok(bytes) => ("hex", bytes),
            Err(error) => ("error", error.to_string().into_bytes()),
        };
        let hex: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
        println!("@@ {id} {kind} {hex}");
    }
}
