//! The binary form in which long lists of numbers go to the page.

/// The length of a JSON header, the header, and then numbers that the page can use where they lie.
pub fn encode(header: &serde_json::Value, numbers: &[f32]) -> Vec<u8> {
    let mut header = header.to_string().into_bytes();
    header.resize(header.len().next_multiple_of(size_of::<f32>()), b' ');
    let mut bytes = [&(header.len() as u32).to_le_bytes()[..], &header].concat();
    bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
    bytes
}
