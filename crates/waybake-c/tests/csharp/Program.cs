// `Tests game BLOB` prints the scripted game's hash, and `Tests check BLOB` runs the checks.
var blob = File.ReadAllBytes(args[1]);
if (args[0] == "game") Console.WriteLine(new Game(blob).Play());
else Checks.Run(blob);
