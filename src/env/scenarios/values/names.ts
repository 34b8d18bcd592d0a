// Seeded worlds are stored behaviour: a change here changes the hash of every scenario that draws values.
const words = (text: string): string[] => text.split(/\s+/);

export const names = {
  first: words(
    `Aaron Abena Adam Adele Aisha Alan Alba Amir Anders Andrea Anil Anouk Arjun Astrid Ayla Ben Bianca Bram Brenda Callum
    Camille Carlos Carmen Cathal Celia Chloe Chidi Colin Dalia Daniel Dario Deepa Denise Derek Diego Dina Dominic Donna Edith
    Eilidh Elias Emeka Emma Enzo Erik Esther Farah Felix Fiona Florian Freya Gareth Gemma Georg Gita Gordon Greta Hamza Hana
    Harriet Hassan Heidi Henrik Hugo Ilse Imran Ines Irene Isaac Ivan Jakub Jamal Janet Javier Joanna Jonas Judith Julian
    Karim Karin Kasia Keith Kenji Kirsty Kofi Lars Laura Leila Leon Liam Linda Lorna Luca Lucy Magda Malik Marco Maren
    Martin Mateo Maya Megan Mei Milan Miriam Mohan Nadia Naomi Neil Niamh Nikos Nina Noor Olga Oliver Omar Orla Oscar Pablo
    Paula Pavel Petra Philip Pia Rachel Rafael Rania Ravi Rhys Rita Robin Rosa Ruben Ruth Sadia Samir Sandra Sean Selin Simon
    Sofia Sonja Stefan Suresh Sven Tamsin Tariq Teresa Theo Tobias Tomas Una Valerie Vera Victor Wanda Wei Xavier Yara Yusuf
    Zainab Zoe`,
  ),
  last: words(
    `Abbott Adeyemi Ahmed Akhtar Almeida Andersen Archer Bakker Banerjee Barlow Bauer Becker Bell Berg Bianchi Boateng Boyle
    Brandt Burke Carvalho Castro Chowdhury Clarke Conti Costa Cullen Dahl Demir Desai Dietrich Dixon Doyle Dubois Duffy
    Dvorak Eriksen Esposito Farrell Ferreira Fischer Fletcher Fontaine Forde Fraser Gallo Garner Gibbs Gill Gomez Graham
    Haddad Hansen Hartmann Hayes Healy Hoffmann Holm Horvat Hussain Ibrahim Iqbal Ito Jansen Jarvis Jovanovic Kaplan Kaur
    Keller Kerr Khalil Kovac Kowalski Kraus Lambert Lang Larsen Laurent Lehmann Lim Lindgren Lowe Lynch Marino Marsh Mehta
    Mensah Meyer Molina Moreau Morris Murray Nagy Nair Navarro Nguyen Nielsen Nolan Novak Nowak Obi Olsen Ortiz Osei Owens
    Palmer Pereira Peters Petrov Pillai Popescu Quinn Rahman Ramos Reid Richter Romano Rossi Rowe Ruiz Santos Sato Schmid
    Shah Sharpe Silva Simmons Singh Smit Sousa Stewart Sutton Szabo Tan Thomsen Torres Tran Turner Varga Vargas Visser Vogel
    Wagner Walsh Ward Weber Wilkins Winter Wong Wright Yilmaz Young Zhang Ziegler`,
  ),
  /** A firm's or a street's name is one of these and one of the next. */
  openings: words(
    `Alder Ash Bar Beck Birch Black Bram Brook Burn Cal Carr Clay Cold Cran Dun Elm Farn Fern Glen Green Hal Harl Hart Hazel
    High Holl Kel Kings Lang Lark Lin Long Mar Mel Mill Moor New Nor Oak Pen Red Ridge Rose Rush Sand Sel Shel Stan Thorn
    Wal Well West Whit Win Wood`,
  ),
  endings: words(
    "bank borne bridge bury combe cott croft dale den field ford gate ham hurst ley mere mont stead ton wick worth",
  ),
  streets: words("Road Street Lane Avenue Close Way Drive Crescent"),
};
