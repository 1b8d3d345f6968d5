// Serves one folder and prints its address: serve.js FOLDER PORT [IS_GIVEN]. A port that nobody chose may give way.
import { serve } from "./server.js";

const [folder, port, isGiven] = process.argv.slice(2);
try {
    const server = await serve({ "/": folder }, Number(port)).catch((error) =>
        isGiven ? Promise.reject(error) : serve({ "/": folder }),
    );
    console.log(server.address);
} catch (error) {
    console.error(`Cannot serve on port ${port}: ${error.message}`);
    process.exitCode = 1;
}
