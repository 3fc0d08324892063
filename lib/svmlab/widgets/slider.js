// Follows live.js in one module.

export default { render: ({ model, el }) => mount(model, el).close };
