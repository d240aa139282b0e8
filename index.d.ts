// Generated from src/ by `npm run build`.


