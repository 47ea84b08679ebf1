import{u as o}from"./chunk-NU3OS3RI.js";import"./chunk-O2GCLKH2.js";import"./chunk-WOT6VMZA.js";o().catch(r=>console.error(r)).then(()=>import("./start-BO25AW3O.js"));
